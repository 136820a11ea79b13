CREATE DATABASE shop;
CREATE USER clerk@localhost IDENTIFIED BY 'Shop-2024';
GRANT ALL ON shop.* TO clerk@localhost;
USE shop;
CREATE TABLE customers (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(60) NOT NULL, email VARCHAR(80) UNIQUE,
    city VARCHAR(40), plan ENUM('free', 'plus', 'business') NOT NULL, joined DATE, notes TEXT);
CREATE TABLE products (id INT AUTO_INCREMENT PRIMARY KEY, title VARCHAR(60), price DECIMAL(8, 2), stock INT);
CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, customer_id INT REFERENCES customers (id),
    total DECIMAL(8, 2), status VARCHAR(12));
CREATE TABLE coupons (code VARCHAR(12) PRIMARY KEY, percent INT);
CREATE TABLE suppliers (id INT PRIMARY KEY, name VARCHAR(60));
INSERT INTO customers (name, email, city, plan, joined) VALUES
    ('Alice Moreau', 'alice@example.org', 'Lyon', 'plus', '2023-02-11'),
    ('Ben Carter', 'ben@example.org', 'Leeds', 'free', '2023-05-30'),
    ('Chen Wei', 'chen@example.org', 'Berlin', 'business', '2023-08-04'),
    ('Dara Quinn', 'dara@example.org', 'Cork', 'free', '2024-01-19'),
    ('Emil Novak', 'emil@example.org', 'Berlin', 'plus', '2024-03-02'),
    ('Farah Aziz', 'farah@example.org', 'Leeds', 'plus', '2024-06-25'),
    ('Greta Lind', 'greta@example.org', 'Berlin', 'free', '2024-09-13');
INSERT INTO products (title, price, stock) VALUES
    ('Desk lamp', 34.90, 12), ('Oak shelf', 89, 4), ('Wool blanket', 59.50, 0), ('Tea pot', 24, 31), ('Mirror', 120, 2);
INSERT INTO orders (customer_id, total, status) VALUES
    (1, 34.90, 'paid'), (3, 209, 'shipped'), (3, 24, 'paid'), (5, 59.50, 'refunded'), (6, 89, 'open');
