(selector, frames) => {
  for (const box of document.querySelectorAll(selector)) {
    const [input, value, note, picture] = ["input", "strong", "em", "img"].map((tag) => box.querySelector(tag));
    if (!note) continue;
    const first = picture.src;
    note.remove();
    input.disabled = false;
    input.oninput = () => {
      const [setting, description, source] = frames[input.value];
      value.textContent = setting;
      input.setAttribute("aria-valuetext", setting);
      picture.alt = description;
      picture.src = source || first;
    };
    // JupyterLab would use these keys to move between cells. It must still get all others, such as Ctrl+S.
    input.addEventListener("keydown", (event) => {
      if (/^(Arrow|Page|Home$|End$)/.test(event.key)) event.stopPropagation();
    });
    input.oninput();
  }
}
