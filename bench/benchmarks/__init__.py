"""The benchmarks. driver.py lists them, and setting.py holds what they share."""
