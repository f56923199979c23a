<?xml version="1.0"?>
<!DOCTYPE benchmark PUBLIC "+//IDN sosy-lab.org//DTD BenchExec benchmark 3.8//EN" "https://www.sosy-lab.org/benchexec/benchmark-3.8.dtd">
<!--
  Runs a verifier on every task of a tree. Copy this file into the tree's root first: BenchExec
  finds no task unless <propertyfile> is the very file that the tasks name.
-->
<benchmark tool="vfit.verify.cbmc" timelimit="10 s" memlimit="4 GB" cpuCores="1">
  <rundefinition name="cbmc"/>

  <tasks name="faults">
    <include>*/c/*/*/*.yml</include>
    <propertyfile>properties/unreach-call.prp</propertyfile>
  </tasks>
</benchmark>
