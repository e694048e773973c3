"""Read the open lexicons, from the packages that are installed for the build."""
