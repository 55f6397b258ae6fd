"""Cards read by a camera. `packs` imports no OpenCV, so that a table without one never loads it."""
