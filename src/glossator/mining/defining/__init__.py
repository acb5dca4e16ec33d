"""The passages in which a corpus defines its terms.

uses -> cue scores -> the likeliest uses' passages -> features -> ranker -> wording that reads alone
"""
