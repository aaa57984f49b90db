# Joins the two conditions with or.
# Diagnoses: why.or_for_and
class Laby:
    def isTree(self):
        return self.isConnected() or not self.hasCycle()
