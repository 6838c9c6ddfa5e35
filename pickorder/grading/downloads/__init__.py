"""Who has sent what.

download.py       from the paths of a call to a parcel for each student
platforms.py      a row for each platform, which reads its names with canvas.py or blackboard.py
no_platform.py    a folder or a file for each student, where that is the only reading
joining.py        one student's work from several places
archive.py        a folder, a zip or a tar as a tree; scan.py finds the sources in a parcel
lone_programs.py  a parcel for each program, where there are no students
"""
