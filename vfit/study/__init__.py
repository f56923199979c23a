"""The experiments of Yang et al. and of Xing et al., as functions of observed tasks."""
