// Shortcuts, reusable comments and a progress bar. Every page works without them.

const marking = document.querySelector("[data-keys]");

// Single keys act only while the focus is on the marking form, and never while typing.
marking?.addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea")) {
    if (event.key === "Escape") marking.querySelector("[role=group]").focus();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
  // A key that is held down must not mark the next answers unread.
  if (event.repeat) return event.preventDefault();
  const target = [...document.querySelectorAll("[aria-keyshortcuts]")].find((one) =>
    one.getAttribute("aria-keyshortcuts").split(" ").includes(event.key),
  );
  if (!target) return;
  event.preventDefault();
  if (target.matches("textarea")) target.focus();
  else target.click();
});

for (const chip of document.querySelectorAll("[data-comment]")) {
  chip.addEventListener("click", () => (marking.elements.comment.value = chip.dataset.comment));
}

const watched = document.querySelector("[data-watch]");

async function watch() {
  try {
    const { done, share, step } = await (await fetch(watched.dataset.watch)).json();
    if (done) return location.reload();
    watched.querySelector("progress").value = share;
    watched.querySelector("[role=status]").textContent = step;
    setTimeout(watch, 400);
  } catch {
    setTimeout(watch, 5000);
  }
}

if (watched) watch();
