"""From a platform's download to a row and a report for each student. `grade.py` leads through it.

sent.py      a folder or an archive as a tree, without unpacking it
download.py  who has sent what; platforms.py reads that from Moodle's and Canvas's names
work.py      what one student has sent, and sources.py what one source shows
programs.py  which of those sources make one program
choosing.py  which program counts for which problem; names.py reads that from a file's name
marking.py   a program's mark, and points.py what that is worth
sheet.py     the rows as CSV, as JSON and on the screen; feedback.py writes what is handed back
"""
