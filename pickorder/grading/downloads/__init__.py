"""This package finds out who has sent what.

download.py       turns the paths on the command line into a hand-in for each student
hand_ins.py       defines a student and a hand-in
platforms.py      lists the platforms, and reads their names with canvas.py and blackboard.py
no_platform.py    takes a folder or a file for each student, where that is the only reading
by_roster.py      settles by the roster whose work a platform's hand-in is
loose_owners.py   does the same for a file or a folder with no platform's name
joining.py        joins one student's work from several places
archive.py        shows a folder, a zip or a tar as a tree
scan.py           finds the sources in a hand-in
other_files.py    recognises the files that are not sources
lone_programs.py  makes a hand-in of each program, where there are no students
"""
