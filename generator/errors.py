"""The one way in which pairsmith says no to its user."""


class Refusal(Exception):
    """Bad usage or bad parameters: what is at fault, why, and what to do about it."""

    def __init__(self, subject: str, reason: str, fix: str) -> None:
        super().__init__(f"{subject}: {reason}\n{fix}")
        self.subject = subject
        self.reason = reason
        self.fix = fix
