"""A roster is the platform's own table of a class. It says who is who, and takes the marks back.

roster.py       defines a roster and its members
reading.py      reads the file, with moodle.py or canvas.py
names.py        finds the members that a name or an ID points to
teams.py        finds the members of a group
marked_copy.py  fills in the marks
"""
