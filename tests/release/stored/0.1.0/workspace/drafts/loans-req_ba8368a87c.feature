# verotui draft, version 1, checksum 0eddb346
# Reason: This step failed: I click Give back. I cannot find "Give back". The nearest is button "Log in". Use the words that the page shows.
# From: loans.md:7
Feature: Loans
  @req_ba8368a87c
  Scenario: A book is given back
    * Open the application
    * I click Give back
    * Then I see "Thank you"
