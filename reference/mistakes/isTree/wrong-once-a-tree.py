# Remembers a yes, whatever happens to the walls afterwards.
# Diagnoses: run.cause.state
class Laby:
    def isTree(self):
        if not getattr(self, "wasTree", False):
            self.wasTree = self.isConnected() and not self.hasCycle()
        return self.wasTree
