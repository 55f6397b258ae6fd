"""Cards without keys: serial readers, scanners and the camera."""
