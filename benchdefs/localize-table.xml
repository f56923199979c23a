<?xml version="1.0"?>
<!DOCTYPE table PUBLIC "+//IDN sosy-lab.org//DTD BenchExec table 3.10//EN" "https://www.sosy-lab.org/benchexec/table-3.10.dtd">
<!-- table-generator -x localize-table.xml results/*.results.*.xml* -->
<table>
  <column title="status"/>
  <column title="rank"/>
  <column title="top1" displayTitle="Top-1"/>
  <column title="top3" displayTitle="Top-3"/>
  <column title="top5" displayTitle="Top-5"/>
  <column title="top10" displayTitle="Top-10"/>
  <column title="exam" displayTitle="EXAM" numberOfDigits="3"/>
  <column title="function-rank" displayTitle="function rank"/>
  <column title="access"/>
  <column title="cputime" numberOfDigits="3"/>
</table>
