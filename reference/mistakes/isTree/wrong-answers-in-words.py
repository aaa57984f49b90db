# Answers with the strings 'True' and 'False'.
# Diagnoses: why.words_for_truth
class Laby:
    def isTree(self):
        return "True" if self.isConnected() and not self.hasCycle() else "False"
