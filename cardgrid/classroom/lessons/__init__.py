"""Each lesson's own exercises, predictions and controls: "04.mean" is found in `lesson04`."""
