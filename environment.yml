# conda env create -f environment.yml && conda activate cardgrid && cardgrid lab
name: cardgrid
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - cloudpickle>=3.0
  - ipywidgets>=8.1
  - jupyter_client>=8
  - jupyterlab>=4.4
  - mistune>=3.0
  - nbclient>=0.10
  - nbformat>=5.9
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10.1
  - plotly>=6.1
  - psutil>=5.9
  - scipy>=1.13
  - tqdm>=4.66
  - nbval>=0.11
  - pytest>=8.2
  - pip
  - pip:
      # The kit itself, with the rest of what it and its tests need.
      - --editable .[test]
