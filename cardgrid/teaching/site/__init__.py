"""The course as a static site: JupyterLite, the wheels that it loads, and a local Pyodide."""
