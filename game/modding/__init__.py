"""Finding, making, installing, inspecting and trying packs."""
