"""The boards, for the Python peers. Strife is the college game, with money in thousands of dollars."""

JUMPS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100, 16: 6}
JUMPS |= {47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
LEADS_TO = [JUMPS.get(square, square) for square in range(101)]

LOAN = 20
SALARIES = (50, 70, 90, 110, 130)
CARDS = (5, 10, -1, -2, -5)
HOUSES = (25, 40, 55, 70)
IS_STRIFE = [tile in (1, 4, 7, 13, 18, 23, 29) for tile in range(31)]
PAYDAYS_SO_FAR = [sum(payday <= tile for payday in (10, 16, 27)) for tile in range(31)]
NEXT_STOP = [9 if tile < 9 else 17 if tile < 17 else 30 for tile in range(31)]
