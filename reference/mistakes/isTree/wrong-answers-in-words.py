# Answers with the strings 'True' and 'False'.
class Laby:
    def isTree(self):
        return "True" if self.isConnected() and not self.hasCycle() else "False"
