"""Samples in and out: devices, files, resampling, conditioning and echo. No words."""
