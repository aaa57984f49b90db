// Both files open at their first shared line, past the skeleton.
for (const side of document.querySelectorAll(".scroll")) {
  const first = side.querySelector(".marked");
  if (first) side.scrollTop = first.getBoundingClientRect().top - side.getBoundingClientRect().top - 60;
}
