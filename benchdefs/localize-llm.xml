<?xml version="1.0"?>
<!DOCTYPE benchmark PUBLIC "+//IDN sosy-lab.org//DTD BenchExec benchmark 3.8//EN" "https://www.sosy-lab.org/benchexec/benchmark-3.8.dtd">
<!-- Asks a language model. 'vfit stage' puts a copy where it works. -->
<benchmark tool="vfit.benchexec.localizer" timelimit="5 min" memlimit="4 GB" cpuCores="1">
  <!-- These give it the network, and three variables of the environment. The table says so. -->
  <option name="--network"/>
  <option name="--env">OPENAI_BASE_URL</option>
  <option name="--env">OPENAI_API_KEY</option>
  <option name="--env">OPENAI_MODEL</option>
  <option name="--run">./llm-localizer</option>
  <option>{program}</option>

  <rundefinition name="llm"/>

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
