"""From a class's files to a row and a report for each student. A lone program is one student.

grade.py      leads through it all, from what request.py holds of the call
downloads/    who has sent what
matching/     which files make a program, and which problem its name points to
grader.py     every student, side by side
choosing.py   which program counts for a problem; open_points.py says where that is not sure
marking.py    a program's mark; layouts.py places its files, marks.py keeps it, points.py weighs it
rows.py       what is held of each student
tables.py     the rows as CSV and JSON
edits.py      what the coach has typed into earlier_table.py's lines, as records.py tells it
              or, in a table with no records, as no_record.py does
screen.py     the rows as lines to read
feedback.py   what is handed back; feedback_folder.py writes it with no loss
"""
