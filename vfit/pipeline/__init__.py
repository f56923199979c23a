"""The one loop that makes tasks: plan, share out, judge, record and resume."""
