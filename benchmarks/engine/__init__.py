"""How long everything takes. `python -m benchmarks.engine --help` lists the parts."""
