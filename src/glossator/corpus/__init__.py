"""Read-only views of what a build learnt from its corpus."""
