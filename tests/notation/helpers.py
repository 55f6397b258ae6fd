from tablemgr import notation


def read_rounds(record):
    return list(notation.rounds(record))
