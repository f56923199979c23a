<?xml version="1.0"?>
<!DOCTYPE benchmark PUBLIC "+//IDN sosy-lab.org//DTD BenchExec benchmark 3.8//EN" "https://www.sosy-lab.org/benchexec/benchmark-3.8.dtd">
<!-- Copy this for your own localizer. 'vfit stage' puts a copy where it works. -->
<benchmark tool="vfit.benchexec.localizer" timelimit="5 min" memlimit="4 GB" cpuCores="1">
  <!-- The localizer sees only the system's folders. The manual's BenchExec page says how to add more. -->
  <option name="--run">./example-localizer</option>
  <!-- Its arguments. {program}, {tests} and {data_model} are filled in. -->
  <option>{program}</option>

  <rundefinition name="example"/>

  <tasks name="faults">
    <include>answers/*.yml</include>
    <propertyfile>properties/unreach-call.prp</propertyfile>
  </tasks>

  <!-- Each is: level, figure, tie rule (worst, average, best or expected), and the program. -->
  <columns>
    <column title="rank">line rank worst ${inputfile_path_abs}/${inputfile_name}</column>
    <column title="top1">line top1 worst ${inputfile_path_abs}/${inputfile_name}</column>
    <column title="top3">line top3 worst ${inputfile_path_abs}/${inputfile_name}</column>
    <column title="top5">line top5 worst ${inputfile_path_abs}/${inputfile_name}</column>
    <column title="top10">line top10 worst ${inputfile_path_abs}/${inputfile_name}</column>
    <column title="exam">line exam worst ${inputfile_path_abs}/${inputfile_name}</column>
    <column title="function-rank">function rank worst ${inputfile_path_abs}/${inputfile_name}</column>
    <column title="access">access</column>
  </columns>
</benchmark>
