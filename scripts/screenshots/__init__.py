"""Remakes the manual's pictures: Playwright walks through the demo, and each scene ends on the screen to show."""
