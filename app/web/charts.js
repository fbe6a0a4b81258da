// On a narrow screen a chart keeps its size, and scrolls. A tap shows the whole of it, and another goes back.

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLImageElement) target.classList.toggle("whole");
});
