"""Grading turns a class's files into a row and a report for each student.

Without --students, each lone program counts as one student.

grade.py            runs the whole grading
request.py          holds what the coach has asked for
downloads/          finds out who has sent what
rosters/            reads the platform's table of the class, and fills in a copy of it
matching/           finds which files make a program, and which problem its name points to
grader.py           grades the students in parallel
choosing.py         chooses the program that counts for each problem
open_points.py      leaves the points to the coach where that choice is not sure
student_judge.py    judges a student's programs, or takes their results from the cache
program_files.py    lays out a program's files for judging
student_rows.py     turns results into marks, and holds what is kept of each student
tables.py           writes the rows as CSV and JSON
earlier_table.py    reads and replaces the table of an earlier grading
records.py          records in each row how it was written
edits.py            finds what the coach has typed into the earlier table
screen.py           prints the rows
failures.py         groups the programs that fail alike
same_programs.py    finds the students who have sent the same program
coachs_files.py     saves the roster's copy and the page of the class
student_report.py   says what a student has earned, and why
pages/              writes a student's report and the whole class as HTML
feedback.py         makes the files that are handed back
feedback_folder.py  writes the reports without losing the coach's edits
"""
