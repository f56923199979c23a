"""Observes a faulty program beyond its coverage: probes, slices, flipped conditions, formulas."""
