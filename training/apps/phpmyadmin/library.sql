DELETE FROM mysql.global_priv WHERE Host <> 'localhost';
FLUSH PRIVILEGES;
CREATE USER librarian@localhost IDENTIFIED BY 'Shelves-2024';
GRANT ALL ON *.* TO librarian@localhost WITH GRANT OPTION;
CREATE USER kiosk@localhost IDENTIFIED BY 'Shelves-2024', reports@localhost IDENTIFIED BY 'Shelves-2024';
CREATE DATABASE archive;
CREATE DATABASE events;
CREATE DATABASE library;
USE library;
CREATE TABLE books (id INT AUTO_INCREMENT PRIMARY KEY, title VARCHAR(60) NOT NULL, author VARCHAR(40), year INT,
    copies INT NOT NULL DEFAULT 1);
CREATE TABLE members (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(40), email VARCHAR(60));
CREATE TABLE loans (id INT AUTO_INCREMENT PRIMARY KEY, book_id INT, member_id INT, due DATE);
CREATE TABLE fines (id INT PRIMARY KEY, amount DECIMAL(6, 2));
CREATE TABLE branches (id INT PRIMARY KEY, town VARCHAR(30));
INSERT INTO books (title, author, year, copies) VALUES
    ('Middlemarch', 'George Eliot', 1871, 2), ('Dracula', 'Bram Stoker', 1897, 4), ('Emma', 'Jane Austen', 1815, 3),
    ('Moby-Dick', 'Herman Melville', 1851, 1), ('Persuasion', 'Jane Austen', 1817, 2),
    ('Frankenstein', 'Mary Shelley', 1818, 5), ('Kidnapped', 'R. L. Stevenson', 1886, 1);
INSERT INTO members (name, email) VALUES ('Ada Price', 'ada@example.org'), ('Omar Said', 'omar@example.org');
INSERT INTO loans (book_id, member_id, due) VALUES (2, 1, '2024-07-01'), (5, 2, '2024-07-09'), (6, 2, '2024-07-09');
