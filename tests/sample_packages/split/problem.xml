<?xml version="1.0" encoding="utf-8"?>
<problem short-name="split">
<judging input-file="" output-file="" run-count="1"><testset name="tests">
<time-limit>2500</time-limit><memory-limit>268435456</memory-limit><test-count>2</test-count>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test cmd="gen 7 10" method="generated"/><test method="manual" sample="true"/></tests>
</testset></judging>
<files><executables><executable><source path="files/gen.py"/></executable></executables></files>
<assets><checker type="testlib"><source path="files/check.py" type="python.3"/>
<testset><test-count>0</test-count></testset></checker>
<solutions><solution tag="rejected"><source path="solutions/bad.py"/></solution>
<solution tag="main"><source path="solutions/main.py"/></solution></solutions></assets></problem>
