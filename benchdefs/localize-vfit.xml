<?xml version="1.0"?>
<!DOCTYPE benchmark PUBLIC "+//IDN sosy-lab.org//DTD BenchExec benchmark 3.8//EN" "https://www.sosy-lab.org/benchexec/benchmark-3.8.dtd">
<!-- Runs vfit's own localizers. 'vfit stage' puts a copy where it works. -->
<benchmark tool="vfit.benchexec.localizer" timelimit="5 min" memlimit="4 GB" cpuCores="1">
  <option name="--run">vfit</option>
  <option>localize</option>
  <option>{program}</option>
  <option name="--tests">{tests}</option>
  <option name="--data-model">{data_model}</option>
  <option name="--csv"/>

  <rundefinition name="tarantula"><option name="--localizer">tarantula</option></rundefinition>
  <rundefinition name="ochiai"><option name="--localizer">ochiai</option></rundefinition>
  <rundefinition name="dstar"><option name="--localizer">dstar</option></rundefinition>
  <rundefinition name="naish1"><option name="--localizer">naish1</option></rundefinition>
  <rundefinition name="naish2"><option name="--localizer">naish2</option></rundefinition>
  <rundefinition name="gp13"><option name="--localizer">gp13</option></rundefinition>
  <rundefinition name="muse"><option name="--localizer">muse</option></rundefinition>
  <rundefinition name="metallaxis"><option name="--localizer">metallaxis</option></rundefinition>
  <rundefinition name="path"><option name="--localizer">path</option></rundefinition>
  <rundefinition name="stacktrace"><option name="--localizer">stacktrace</option></rundefinition>
  <rundefinition name="nearness"><option name="--localizer">nearness</option></rundefinition>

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
