"""What turns the notebooks into a site, a PDF and a folder of figures."""
