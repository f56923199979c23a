<?xml version="1.0"?>
<!DOCTYPE benchmark PUBLIC "+//IDN sosy-lab.org//DTD BenchExec benchmark 3.8//EN" "https://www.sosy-lab.org/benchexec/benchmark-3.8.dtd">
<!--
  Runs vfit itself, once per base, through BenchExec's stock tool-info module "vfit".
  That module passes no data model, so each data model has its own task list.
  Each run's tree is collected from its container into the results folder.
-->
<benchmark tool="vfit" timelimit="15 min" memlimit="7 GB" cpuCores="1">
  <resultfiles>fl-benchmarks</resultfiles>
  <option name="--max-per-type">1</option>
  <option name="--time-limit">10</option>

  <rundefinition name="all-types"/>

  <tasks name="ILP32">
    <include>../bases/*/*.yml</include>
    <exclude>../bases/large/*.yml</exclude> <!-- no verifier proves them -->
    <excludesfile>lp64-bases.set</excludesfile>
    <option name="--data_model">ILP32</option>
  </tasks>
  <tasks name="LP64">
    <includesfile>lp64-bases.set</includesfile>
    <option name="--data_model">LP64</option>
  </tasks>
</benchmark>
