"""The course inside an LMS, by LTI 1.3: who comes in, what links open, and the grades that go back."""
