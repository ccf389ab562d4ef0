// Shift+Enter selects the next cell without opening it for typing. If that cell asks for an answer,
// it looks ready, so the first letter that is typed opens it. Any output installs this, once.
if (!document.body.dataset.hanoiTyping) {
  document.body.dataset.hanoiTyping = "on";
  addEventListener(
    "keydown",
    ({ target, key, ctrlKey, metaKey, altKey }) => {
      if (key.length > 1 || ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
      if (!target.matches(".jp-RawCell, .jp-CodeCell")) return;
      const editor = target.querySelector(".cm-content");
      const isAnswer = /^(Your answer:|Answer \d)/.test(editor?.textContent ?? "");
      if (!isAnswer || !(editor instanceof HTMLElement) || !editor.lastElementChild) return;
      editor.focus();
      getSelection()?.selectAllChildren(editor.lastElementChild);
      getSelection()?.collapseToEnd();
    },
    { capture: true },
  );
}
