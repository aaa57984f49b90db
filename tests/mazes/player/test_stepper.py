"""The stepper, in the real browser."""

LIST_AS_START = """
    def bfs(self, start, goal):
        seen, todo, came = [list(start)], [start], {}
        while todo:
            cell = todo.pop(0)
            print("<b>", cell)
            for n in self.neighbours(cell):
                if n not in seen:
                    seen.append(n)
                    came[n] = cell
                    todo.append(n)
        return todo[0]
"""


def variables(page):
    names, values = (page.locator(f".state {part}").all_inner_texts() for part in ("dt", "dd"))
    return dict(zip(names, (value.replace("\xa0", " ") for value in values), strict=True))


def signs(page):
    """How many cells are tinted and on the to-do list, and how many arrows there are."""
    return [page.locator(f".now [{look}]").count() for look in ('fill="#14b8a6"', 'fill="#f59e0b"', 'stroke="#8b5cf6"')]


def test_keys_step_through_code_variables_and_maze(opened):
    page = opened("--run", "bfs", "--size", "2x1", methods=LIST_AS_START)
    line = page.locator("[aria-current] code")
    page.focus("code-stepper")
    assert (variables(page), signs(page)) == ({"start": "(0, 0)", "goal": "(1, 0)"}, [0, 0, 0])
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    assert page.inner_text(".calls") == "bfs › neighbours"
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowDown")
    assert (line.inner_text().strip(), page.inner_text(".state .new dt")) == ("if n not in seen:", "n")
    page.get_by_text("cell = todo.pop(0)").click()
    assert (variables(page)["todo"], signs(page)) == ("[(1, 0)]", [2, 1, 1])
    page.keyboard.press("End")
    assert variables(page)["seen"] == "[[0, 0], (1, 0), (0, 0)]"
    assert "IndexError" in page.inner_text(".said") and "todo[0]" in line.inner_text()
    assert page.inner_text(".printed pre").startswith("<b> (0, 0)")


def test_a_generators_walls_open_as_its_lines_run(opened):
    page = opened("--run", "generateSearch", "--size", "3x1")
    walls = page.locator('.now [stroke="#1f2937"]')
    assert walls.count() == 2
    page.get_by_label("To the end").click()
    assert walls.count() == 0


def test_a_students_text_stays_text_and_fits_a_phone(opened):
    text = "</script><img src=x onerror=alert(1)>" + "w" * 300
    page = opened("--run", "bfs", "--size", 2, methods=f"\n    def bfs(self, a, b):\n        c = {text!r}")
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_label("To the end").click()
    assert variables(page)["c"].startswith(f"'{text[:100]}")
    assert (page.locator("img").count(), page.evaluate("document.documentElement.scrollWidth")) == (0, 360)
