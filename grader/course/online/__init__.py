"""What a course keeps for students who are online: sign-ins, drafts, practice and its LMS."""
