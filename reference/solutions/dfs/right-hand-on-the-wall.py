# Tries left, straight on and right, in that order.
class Laby:
    def dfs(self, start, goal):
        seen = {start}
        stack = [(start, iter(range(4)))]
        while stack and stack[-1][0] != goal:
            cell, ways = stack[-1]
            d = next(ways, None)
            if d is None:
                stack.pop()
            elif self.edge(cell, d) and self.move(cell, d) not in seen:
                seen.add(self.move(cell, d))
                stack.append((self.move(cell, d), iter([(d + turn) % 4 for turn in (3, 0, 1)])))
        return [cell for cell, _ in stack] or None
