"""Private, but for `Harness`, which is imported from `surefoot`."""
