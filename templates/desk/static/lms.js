// The buttons that copy what the LMS's administrator pastes.

for (const button of document.querySelectorAll(".paste button")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const box = button.parentElement.querySelector("input, textarea");
    box.select(); // so that Ctrl+C works where the clipboard is refused
    await navigator.clipboard.writeText(box.value);
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
