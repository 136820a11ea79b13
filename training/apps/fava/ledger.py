SPENDING = [
    ("Oak Estates", "Rent", "Expenses:Home:Rent", 950),
    ("Green Grocer", "Weekly shopping", "Expenses:Food:Groceries", 84),
    ("Luigi's", "Dinner with friends", "Expenses:Food:Restaurants", 46),
    ("City Rail", "Monthly pass", "Expenses:Transport", 72),
]

print('option "title" "Household"\noption "operating_currency" "EUR"')
for account in [
    "Assets:Checking",
    "Assets:Savings",
    "Liabilities:Card",
    "Income:Salary",
    *(row[2] for row in SPENDING),
]:
    print(f"2024-01-01 open {account} EUR")
for month in (1, 2, 3):
    print(f'2024-0{month}-01 * "Northwind" "Salary"\n  Assets:Checking 2800.00 EUR\n  Income:Salary')
    for day, (payee, what, account, amount) in enumerate(SPENDING, 12):
        source = "Liabilities:Card" if "Food" in account else "Assets:Checking"
        print(f'2024-0{month}-{day} * "{payee}" "{what}"\n  {account} {amount + month}.00 EUR\n  {source}')
for day, place in enumerate(["Lisbon", "Porto", "Madrid", "Berlin"], 10):
    print(f'2024-02-{day} event "location" "{place}"')
