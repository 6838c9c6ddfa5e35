interactor: interactor.py
limits:
  time_limit: 1
