"""What a course keeps about its LMS: the registration, its courses and accounts, and the grades that were sent."""
