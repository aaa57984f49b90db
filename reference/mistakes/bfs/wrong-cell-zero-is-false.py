# Numbers the cells and walks back while the number is true, which drops the cell (0, 0).
class Laby:
    def bfs(self, start, goal):
        def number(cell):
            return cell[0] * self.height + cell[1]

        before = {number(start): None}
        todo = [start]
        for cell in todo:
            for other in self.neighbours(cell):
                if number(other) not in before:
                    before[number(other)] = number(cell)
                    todo.append(other)
        if number(goal) not in before:
            return None
        path = []
        here = number(goal)
        while here:
            path.insert(0, divmod(here, self.height))
            here = before[here]
        return path
