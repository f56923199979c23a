"""The localizers: observations in, a ranking out."""
