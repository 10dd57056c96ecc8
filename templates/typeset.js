for (const span of document.querySelectorAll("span.math")) {
  const displayMode = span.classList.contains("display");
  katex.render(span.textContent.slice(2, -2), span, { displayMode, throwOnError: false, strict: false });
}
