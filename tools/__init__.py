"""Scripts that remake the derived files which ship with the package."""
