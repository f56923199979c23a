"""Results as JSON, CSV, plots and one HTML page."""
