"""Students' documents and photos, as text and as pictures. Whatever decodes one runs in a child process."""
